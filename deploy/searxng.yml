# The secret key comes from SEARXNG_SECRET.
use_default_settings: true

search:
  # JSON is off by default, and it is the form that Delve reads best.
  formats:
    - html
    - json

server:
  # The limiter keeps programs out of a public instance. This one's only user is a program.
  limiter: false
  public_instance: false
