<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bdmrf</groupId>
    <artifactId>bdmrf-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>bdmrf-spark</artifactId>
  <description>An engine on Apache Spark. It has no module descriptor, because Spark needs the class path.</description>

  <properties>
    <!-- The folder that an installation takes, which is also a bare SPARK_HOME. -->
    <addon>${project.build.directory}/spark</addon>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- Maven would pick one that is older than Spark's jackson-databind. -->
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-core</artifactId>
        <version>2.23.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-app</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>bdmrf-spark</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Log4j's classes carry annotations whose jars Spark leaves out. -->
            <arg>-Xlint:-classfile</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>gather-spark</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>provided</includeScope>
              <outputDirectory>${addon}/jars</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>gather-the-add-on</id>
            <phase>package</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${addon}</outputDirectory>
              <resources>
                <resource>
                  <directory>src/main/package</directory>
                </resource>
                <resource>
                  <directory>${project.build.directory}</directory>
                  <includes>
                    <include>bdmrf-spark.jar</include>
                  </includes>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>cluster</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
                <configuration>
                  <argLine>"@${addon}/java.options" -Xmx2g -XX:+UseSerialGC</argLine>
                  <forkedProcessTimeoutInSeconds>600</forkedProcessTimeoutInSeconds>
                  <environmentVariables>
                    <JAVA_HOME>${java.home}</JAVA_HOME>
                    <SPARK_HOME>${addon}</SPARK_HOME>
                    <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
                    <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
                    <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
                  </environmentVariables>
                  <systemPropertyVariables>
                    <bdmrf.zip>../bdmrf-app/target/bdmrf-${project.version}.zip</bdmrf.zip>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
