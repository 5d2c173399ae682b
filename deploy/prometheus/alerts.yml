# Figures about the queue and the workers come from Redis, and every API reports the same ones: take their max.
groups:
  - name: noguess
    rules:
      - alert: NoguessDown
        expr: absent(up{job="noguess"} == 1)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No API answers a scrape. If API keys are set, check that Prometheus sends one.

      - alert: NoguessRedisDown
        expr: noguess_store_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: This API cannot reach Redis. Inline requests are served; jobs and batches get 503.

      - alert: NoguessNoWorkers
        expr: max(sum by (instance) (noguess_workers)) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No worker is alive, so jobs and batches wait.

      - alert: NoguessServerErrors
        expr: >-
          sum(rate(noguess_http_requests_total{route=~"/v1/.*", status=~"5.."}[5m]))
          / sum(rate(noguess_http_requests_total{route=~"/v1/.*"}[5m])) > 0.02
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 2% of requests get a 5xx. The log has each one, under its request id.

      - alert: NoguessJobsWaiting
        expr: max(noguess_queue_oldest_seconds{queue="jobs"}) > 30
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Jobs wait over 30 seconds for a worker. Add workers.

      - alert: NoguessSlowReplies
        expr: >-
          histogram_quantile(0.95, sum by (le) (rate(
          noguess_http_request_duration_seconds_bucket{route=~"/v1/(generate|solve|verify)"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One request in twenty takes over a second.

      - alert: NoguessWorkersDying
        expr: max(increase(noguess_leases_lost_total[15m])) > 3
        labels: {severity: warning}
        annotations:
          summary: Workers keep falling silent in mid-job. Look for out-of-memory kills.

      - alert: NoguessStoreNearlyFull
        expr: max(noguess_store_room_held_bytes / noguess_store_room_size_bytes) > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Jobs and batches hold most of the store, so large work is refused. See noguess jobs.

      - alert: NoguessGamesNearlyFull
        # The threshold is low because one caller is refused at two thirds of the games' room.
        expr: max(noguess_games_room_held_bytes / noguess_games_room_size_bytes) > 0.55
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Games hold much of their room, so new ones may soon be refused. See noguess jobs.

      - alert: NoguessRedisFull
        # Memory alone says little: a cache fills Redis by design, and is evicted as needed.
        expr: >-
          max(noguess_store_memory_bytes / noguess_store_memory_limit_bytes) > 0.9
          and sum(rate(noguess_http_requests_total{route=~"/v1/.*", status="503"}[5m])) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Redis is full and work is refused. Raise its maxmemory, or lower NOGUESS_BATCH_TTL.
