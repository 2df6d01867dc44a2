<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>extensions</artifactId>
  <version>1.0</version>
  <description>Three plugins: a family of angles, a graph selector and a table format.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <bdmrf.version>0.1.0-SNAPSHOT</bdmrf.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-api</artifactId>
      <version>${bdmrf.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-testkit</artifactId>
      <version>${bdmrf.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.7.0</version>
        <configuration>
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
