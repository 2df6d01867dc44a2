# bin/bdmrf hands over to this under --engine spark, because Spark needs the class path.
# SPARK_HOME names a Spark to use in place of the one in this folder.

jars=${SPARK_HOME:-$home/spark}/jars
if [[ ! $(ls -- "$jars" 2>&1) =~ spark-core_[0-9.]+-(([0-9]+)\.([0-9]+)\.[0-9]+) ]]; then
  echo "bdmrf: there is no Spark in $jars. Point SPARK_HOME at one, or unset it." >&2
  exit 2
fi
# Earlier releases bundle a Hadoop that calls Subject.getSubject, which Java 25 rejects.
if ((BASH_REMATCH[2] * 100 + BASH_REMATCH[3] < 402)); then
  echo "bdmrf: Spark ${BASH_REMATCH[1]} in $jars cannot run on Java 25. Point SPARK_HOME at Spark 4.2 or later, or unset it." >&2
  exit 2
fi

options=("@$home/spark/java.options" -XX:MaxRAMPercentage=80 -XX:-UsePerfData)
[[ -t 2 ]] && options+=(-Dbdmrf.terminal=true)
exec "$java" "${options[@]}" ${JAVA_OPTS-} --class-path "$home/lib/*:$home/spark/*:$jars/*" \
  org.bdmrf.app.cli.Main "$@" 2> >(filter_jvm_warnings >&2)
