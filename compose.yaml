# Copy .env.example to .env first. docs/deployment.md has the steps.
name: moot

x-moot: &moot
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: [{ path: .env, required: false }]

x-settings: &settings
  MOOT_NEO4J_URI: bolt://neo4j:7687
  MOOT_NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set it in .env}

x-needs: &needs
  neo4j: { condition: service_healthy }
  vllm: { condition: service_healthy, required: false }

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set it in .env}
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${NEO4J_PAGE_CACHE:-1g}
      NEO4J_db_memory_transaction_max: 384m
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_internal_cypher_use__parameter__size: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
    ports: ["127.0.0.1:${BOLT_PORT:-7687}:7687"]
    volumes: ["neo4j:/data"]
    healthcheck:
      test: [CMD-SHELL, 'NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell -u neo4j "RETURN 1"']
      interval: 20s
      timeout: 20s
      start_period: 120s

  moot:
    <<: *moot
    environment: *settings
    depends_on: *needs
    ports: ["127.0.0.1:${PORT:-8700}:8700"]
    volumes: ["home:/data", "cache:/cache"]

  vllm:
    profiles: [gpu]
    image: vllm/vllm-openai:v0.35.0
    restart: unless-stopped
    command:
      - ${VLLM_MODEL:-HuggingFaceTB/SmolLM3-3B}
      - --tensor-parallel-size=${VLLM_GPUS:-1}
      - --max-model-len=${MOOT_CONTEXT_TOKENS:-4096}
      - --max-num-seqs=64
      - --block-size=16
      - --enable-prefix-caching
      - --enable-prompt-tokens-details
      - '--structured-outputs-config={"backend": "xgrammar", "disable_any_whitespace": true}'
    environment:
      HF_HUB_DISABLE_TELEMETRY: "1"
      HF_TOKEN: ${HF_TOKEN:-}
      VLLM_API_KEY: ${MOOT_MODEL_KEY:-}
      VLLM_NO_USAGE_STATS: "1"
    shm_size: 16gb
    volumes: ["vllm:/root/.cache"]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8000/health"]
      interval: 15s
      start_period: 60m # the first start downloads the model

  # One process on SQLite. That is enough, since moot can rebuild all that Temporal holds.
  temporal:
    profiles: [scale]
    image: temporalio/temporal:1.7.0
    restart: unless-stopped
    command: [server, start-dev, --headless, --ip=0.0.0.0, --db-filename=/home/temporal/moot.db]
    volumes: ["temporal:/home/temporal"]
    healthcheck:
      test: [CMD, temporal, operator, cluster, health]
      interval: 15s
      start_period: 30s

  worker:
    <<: *moot
    profiles: [scale]
    command: [worker, --host=0.0.0.0, --port=8701]
    environment:
      <<: *settings
      MOOT_TEMPORAL_ADDRESS: ${MOOT_TEMPORAL_ADDRESS:-temporal:7233}
    depends_on:
      <<: *needs
      temporal: { condition: service_healthy }
    deploy:
      replicas: ${WORKERS:-3}
    volumes: ["cache:/cache"] # only to save downloads
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8701/')"]
      interval: 15s
      start_period: 60s

volumes:
  cache:
  home:
  neo4j:
  temporal:
  vllm:
