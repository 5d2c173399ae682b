apiVersion: 1

providers:
  - name: noguess
    type: file
    options:
      path: /etc/grafana/dashboards
