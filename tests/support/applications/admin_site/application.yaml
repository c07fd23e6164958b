reset: python site_manage.py reset
start: python site_manage.py runserver 127.0.0.1:{port} --noreload
store: sqlite:///{data}/site.sqlite3
build: {files: [.]}
secrets: {password: SITE_PASSWORD}
environment: {PASSWORD: "{password}", STORE: "sqlite:///{data}/site.sqlite3"}
timeout: 30
sign_in:
  - open: /admin/
  - {fill: Username, with: editor}
  - {fill: Password, with: "{password}"}
  - press: Log in
  - expect: Site administration
