# NOT TRIED: no container engine was at hand, so `docker compose config` alone has read this.
# Set ORACLE_REVIEW_URL and POSTGRES_PASSWORD (letters and digits), then: docker compose up -d && docker compose logs web-1
# The two web processes are published on loopback, where nginx.conf expects them.
name: oracle-review

x-settings: &settings
  DATABASE_URL: postgresql://oracle_review:${POSTGRES_PASSWORD:?choose a password}@database/oracle_review
  REDIS_URL: redis://broker:6379/0
  ORACLE_REVIEW_URL: ${ORACLE_REVIEW_URL:?give the address that people use}
  ORACLE_REVIEW_PROXY: "*"

x-ours: &ours
  build: {context: .., dockerfile: deploy/Containerfile}
  environment: *settings
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  depends_on:
    database: {condition: service_healthy}
    broker: {condition: service_started}

x-web: &web
  <<: *ours
  command: [serve, --no-worker, --host, 0.0.0.0, --port, "8000"]
  volumes: ["keys:/data"]

services:
  web-1: {<<: *web, ports: ["127.0.0.1:8001:8000"]}
  web-2: {<<: *web, ports: ["127.0.0.1:8002:8000"]}
  worker: {<<: *ours, command: [worker], deploy: {replicas: 2}}
  database:
    image: docker.io/library/postgres:15
    environment: {POSTGRES_USER: oracle_review, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD}"}
    healthcheck: {test: [CMD, pg_isready, -h, 127.0.0.1, -U, oracle_review], interval: 2s, retries: 30}
    restart: unless-stopped
    volumes: ["database:/var/lib/postgresql/data"]
  broker:
    image: docker.io/library/redis:7.0
    command: [redis-server, --save, ""]  # It only wakes workers. Every job is a row in the database.
    restart: unless-stopped

volumes:
  keys:
  database:
