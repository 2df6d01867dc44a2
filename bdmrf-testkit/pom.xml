<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bdmrf</groupId>
    <artifactId>bdmrf-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>bdmrf-testkit</artifactId>
  <description>JUnit contracts for families, samplers and estimators.</description>

  <dependencies>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-inference</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-mixedmarkov</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
      <version>0.20.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-families</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
  </dependencies>
</project>
