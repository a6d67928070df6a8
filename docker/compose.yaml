name: pumphouse

x-worker: &worker
  build: { context: .., dockerfile: docker/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 60s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    BROKER_PASSWORD: &broker-password ${BROKER_PASSWORD:?set it in docker/.env}
    DATABASE_PASSWORD: &database-password ${DATABASE_PASSWORD:?set it in docker/.env}
    FTP_PASSWORD: ${FTP_PASSWORD:?set it in docker/.env}
    HTTP_TOKEN: ${HTTP_TOKEN:?set it in docker/.env}
  depends_on:
    broker: { condition: service_healthy }
    database: { condition: service_healthy }
    ftp: { condition: service_started }

x-mounts:
  - &configuration ./pumphouse.yaml:/pumphouse/pumphouse.yaml:ro
  - &packages ../config/packages:/pumphouse/packages:ro
  - &inbox ../config/inbox:/pumphouse/inbox:ro

services:
  worker-1:
    <<: *worker
    ports: ["127.0.0.1:8470:8470"]
    volumes: [*configuration, *packages, *inbox, "worker-1:/pumphouse/data"]

  worker-2:
    <<: *worker
    ports: ["127.0.0.1:8471:8470"]
    volumes: [*configuration, *packages, *inbox, "worker-2:/pumphouse/data"]

  broker:
    image: apache/artemis:2.57.0
    restart: unless-stopped
    environment:
      ARTEMIS_USER: pumphouse
      ARTEMIS_PASSWORD: *broker-password
    ports: ["127.0.0.1:61616:61616", "127.0.0.1:8161:8161"]
    volumes: ["broker:/var/lib/artemis-instance"]
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/61616"]
      interval: 5s
      start_period: 60s

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pumphouse
      POSTGRES_PASSWORD: *database-password
      POSTGRES_DB: warehouse
    ports: ["127.0.0.1:5432:5432"]
    volumes:
      - database:/var/lib/postgresql/data
      - ./create-catalog.sql:/docker-entrypoint-initdb.d/create-catalog.sql:ro
    healthcheck:
      # Over TCP, since the server that runs the first-start scripts listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pumphouse, --dbname=warehouse]
      interval: 5s
      start_period: 60s

  ftp:
    image: delfer/alpine-ftp-server
    restart: unless-stopped
    environment:
      USERS: finance|${FTP_PASSWORD:?set it in docker/.env}
      MIN_PORT: "21000"
      MAX_PORT: "21010"
    ports: ["127.0.0.1:2121:21", "127.0.0.1:21000-21010:21000-21010"]
    volumes: ["ftp:/ftp"]

  mail:
    image: axllent/mailpit:v1.27
    restart: unless-stopped
    ports: ["127.0.0.1:8025:8025"]

volumes:
  worker-1:
  worker-2:
  broker:
  database:
  ftp:
