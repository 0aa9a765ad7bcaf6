# The bot alone:           docker compose -f deploy/compose.yaml up -d
# With Redis and workers:  set LUGAS_REDIS_URL=redis://redis:6379/0 in .env, and add --profile redis
name: lugas

x-lugas: &lugas
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  stop_grace_period: 20s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# Workers get neither the token nor the database.
x-worker: &worker
  <<: *lugas
  profiles: [redis]
  depends_on: [redis]
  environment:
    LUGAS_REDIS_URL: redis://redis:6379/0
  healthcheck:
    disable: true

services:
  bot:
    <<: *lugas
    env_file: ../.env
    environment:
      LUGAS_HOME: /data
      LUGAS_CACHE: /models
    volumes: ["data:/data"]

  # The bot submits again whatever Redis loses, so users' text need never reach Redis's disk.
  redis:
    image: redis:7-alpine
    command: [redis-server, --save, "", --appendonly, "no"]
    profiles: [redis]
    restart: unless-stopped

  text-worker:
    <<: *worker
    command: [worker, --queue, text]

  voice-worker:
    <<: *worker
    command: [worker, --queue, voice]

volumes:
  data:
