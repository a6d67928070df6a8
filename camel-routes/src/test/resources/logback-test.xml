<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger{0} %message%n%exception{1}</pattern>
    </encoder>
  </appender>
  <logger name="org.apache.ftpserver" level="off"/>
  <logger name="org.apache.sshd" level="off"/>
  <logger name="org.apache.mina" level="off"/>
  <root level="warn">
    <appender-ref ref="console"/>
  </root>
</configuration>
