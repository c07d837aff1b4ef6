# Untested: see docs/deploying.md.
name: clubsite

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      CLUBSITE_HOST: ${CLUBSITE_HOST:?Name the site, as in CLUBSITE_HOST=club.example.org}
      CLUBSITE_PROCESSES: site:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  site:
    build: .
    restart: unless-stopped
    environment:
      CLUBSITE_HOST: ${CLUBSITE_HOST}
      # The site publishes no port, so requests come only from the proxy.
      CLUBSITE_PROXY: "*"
      DATABASE_URL: postgres://clubsite@/clubsite?host=/var/run/postgresql
    volumes:
      - site:/data
      - socket:/var/run/postgresql
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    # Reached only through the shared socket, so it needs no password.
    network_mode: none
    environment:
      POSTGRES_USER: clubsite
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, clubsite]
      interval: 5s
      retries: 20

volumes:
  certificates:
  database:
  site:
  socket:
