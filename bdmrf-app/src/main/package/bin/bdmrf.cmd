@echo off
rem Runs bdmrf. JAVA_HOME chooses the JDK, and JAVA_OPTS adds options for it, such as -Xmx8g.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -fullversion >nul 2>&1 || (
  echo bdmrf: cannot find Java. Install JDK 25 or later, or point JAVA_HOME at one. 1>&2
  exit /b 1
)
"%JAVA%" "@%~dp0jvm.options" %JAVA_OPTS% --module-path "%~dp0..\lib" --add-modules ALL-DEFAULT ^
  --enable-native-access=dev.hardwood.core,com.github.luben.zstd_jni,org.lz4.java,org.xerial.snappy ^
  --module org.bdmrf.app/org.bdmrf.app.cli.Main %*
exit /b %ERRORLEVEL%
