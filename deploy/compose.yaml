# Shelfmap with a PostgreSQL beside it. Settings go in .env in this folder: see docs/install.md.
name: shelfmap

services:
  shelfmap:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file:
      - path: .env
        required: false
    environment:
      # The password is kept out of the address, where it would need escaping.
      SHELFMAP_DATABASE_URL: postgres://shelfmap@postgres/shelfmap?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in deploy/.env}
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    # Running work gets 20 seconds, and 8 more to commit.
    stop_grace_period: 45s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: shelfmap
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=shelfmap]
      interval: 5s
      retries: 12
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256mb

volumes:
  database:
