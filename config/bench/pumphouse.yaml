# The benchmark kit supplies these variables. Every safety setting is left at its default.
data: ${env:BENCH_STATE}
broker: { url: "${env:BENCH_BROKER_URL}" }
http: { port: 0 }

connections:
  target: { url: "${env:BENCH_JDBC_URL}", user: "${env:BENCH_USER}", password: "${env:BENCH_PASSWORD}" }
  source: { url: "${env:BENCH_SOURCE_JDBC_URL}", user: "${env:BENCH_USER}", password: "${env:BENCH_PASSWORD}" }
  kit: { url: "file:${env:BENCH_WORK}" }
