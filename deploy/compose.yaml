# The four services and PostgreSQL on one machine. docs/deployment.md shows how to make the three secrets.
name: evisift

x-service: &service
  image: evisift:0.1.0
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  read_only: true
  # A volume, since an import of a large session is spooled here.
  volumes: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    migration: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:9090/readyz')"]
    interval: 5s
    start_period: 60s

x-shared: &shared
  EVISIFT_INTERNAL_TOKEN: ${EVISIFT_INTERNAL_TOKEN:?set it to a random secret}
  EVISIFT_METRICS_PORT: "9090"

x-store: &store
  EVISIFT_DATABASE_URL: postgresql://evisift:${POSTGRES_PASSWORD:?set it to a random secret}@postgres/evisift

services:
  # `up` stops the containers of an older image before it starts any new one, and this one runs first.
  migration:
    <<: *service
    command: [migrate]
    environment: *store
    restart: "no"
    healthcheck: {disable: true}
    depends_on:
      postgres: {condition: service_healthy}

  gateway:
    <<: *service
    command: [service, gateway]
    environment:
      <<: [*shared, *store]
      EVISIFT_FIRST_KEY: ${EVISIFT_FIRST_KEY:?set it to a random API key of 32 characters or more}
      EVISIFT_RANKER_ADDRESSES: ranker:50052
      EVISIFT_LEARNER_ADDRESSES: learner:50053
    # Without TLS, the ports stay on this machine.
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8080:8080"]

  ranker:
    <<: *service
    command: [service, ranker]
    environment:
      <<: [*shared, *store]
      EVISIFT_LEARNER_ADDRESSES: learner:50053

  learner:
    <<: *service
    command: [service, learner]
    environment:
      <<: [*shared, *store]
      EVISIFT_EMBEDDER_ADDRESSES: embedder:50054

  embedder:
    <<: *service
    command: [service, embedder]
    environment:
      <<: *shared
      EVISIFT_ENCODERS: ${EVISIFT_ENCODERS:-minilm}
    volumes: [/tmp, "embedder:/data"]

  # Not started by `up`. For an encoder that needs torch: docker compose run --rm export bert
  export:
    profiles: [export]
    image: evisift:0.1.0-export
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args: {IMAGE: export}
    entrypoint: [evisift, export]
    volumes: ["embedder:/data"]

  postgres:
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: evisift
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a random secret}
    volumes: ["store:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that initialises the volume listens on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=evisift]
      interval: 2s
      start_period: 60s

volumes:
  embedder:
  store:
