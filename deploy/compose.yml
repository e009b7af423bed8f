# Delve with a SearXNG of its own. Settings and both secrets go in deploy/.env: see docs/hosting.md.
name: delve

services:
  delve:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      SEARXNG_SERVER_URL: http://searxng:8080
      SEARCH_REDIS_URL: redis://valkey:6379
      # It is in .env for SearXNG alone.
      SEARXNG_SECRET: ""
    ports:
      # Loopback, since a token must not cross a network without TLS. Put a proxy in front.
      - 127.0.0.1:3000:3000
    depends_on:
      - searxng
      - valkey
    init: true
    read_only: true
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    # Longer than a drain can take.
    stop_grace_period: 60s
    restart: unless-stopped

  # It publishes no port, so only Delve can ask it.
  searxng:
    image: searxng/searxng
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?set it to a random string in deploy/.env}
    volumes:
      - ./searxng.yml:/etc/searxng/settings.yml:ro
    restart: unless-stopped

  # Counters that replicas share, and that outlast a restart of Delve. It publishes no port and saves nothing.
  valkey:
    image: valkey/valkey:alpine
    command: [valkey-server, --save, "", --maxmemory, 32mb, --maxmemory-policy, volatile-ttl]
    read_only: true
    restart: unless-stopped
