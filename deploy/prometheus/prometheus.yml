global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: noguess
    # Each API counts its own requests, so each is scraped: the name resolves to all of them.
    dns_sd_configs:
      - names: [api]
        type: A
        port: 8000
        refresh_interval: 15s
    # With NOGUESS_API_KEYS set, /metrics needs a key too:
    # authorization:
    #   credentials_file: /etc/prometheus/api-key
