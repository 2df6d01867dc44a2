<?xml version="1.0" encoding="UTF-8"?>
<!-- The directory that both packages hold. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>runtime</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>../bdmrf-app/src/main/package</directory>
      <outputDirectory>.</outputDirectory>
      <excludes>
        <exclude>**/*.cmd</exclude>
      </excludes>
      <lineEnding>lf</lineEnding>
    </fileSet>
    <fileSet>
      <directory>../bdmrf-app/src/main/package</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>**/*.cmd</include>
      </includes>
      <lineEnding>crlf</lineEnding>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <scope>runtime</scope>
    </dependencySet>
  </dependencySets>
</assembly>
