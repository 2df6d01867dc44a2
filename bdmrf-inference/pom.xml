<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bdmrf</groupId>
    <artifactId>bdmrf-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>bdmrf-inference</artifactId>
  <description>Learning, checking, sampling and querying block-directed Markov random fields.</description>

  <properties>
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-numerics</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-gamma</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bdmrf</groupId>
      <artifactId>bdmrf-families</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
