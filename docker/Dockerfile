# From the top of the checkout: docker build -f docker/Dockerfile -t pumphouse .
FROM node:22-bookworm-slim AS node

FROM maven:3.9-eclipse-temurin-17 AS build
COPY --from=node /usr/local /opt/node
ENV PATH=/opt/node/bin:$PATH
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -Dquick -Dmaven.test.skip -Dconsole=required -Plauncher -pl runner/app -am package \
    && mv runner/app/target/pumphouse-app-*.jar runner/app/target/lib/

FROM eclipse-temurin:17-jre-noble
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /pumphouse --shell /usr/sbin/nologin pumphouse \
    && install -d -o pumphouse -g pumphouse /pumphouse /pumphouse/data /pumphouse/packages
COPY --from=build /source/runner/app/target/lib /opt/pumphouse/lib
COPY LICENSE runner/app/src/main/jvm.options /opt/pumphouse/
COPY --chmod=755 docker/pumphouse /usr/local/bin/

# Java takes the encoding of arguments and file names from the locale alone.
ENV LC_ALL=C.UTF-8
USER 10001:10001
WORKDIR /pumphouse
VOLUME /pumphouse/data
EXPOSE 8470
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8470/health"]
ENTRYPOINT ["pumphouse"]
CMD ["serve"]
