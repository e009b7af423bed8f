# The secret key comes from SEARXNG_SECRET.
use_default_settings: true

search:
  # JSON is off by default, and it is the form that Delve reads best.
  formats:
    - html
    - json

# Most of the engines that are on by default are reported to refuse a small instance. With more of them, some answer.
engines:
  # Bing is reported to give such a client results that have nothing to do with the query.
  - name: bing
    disabled: true
  - name: mojeek
    disabled: false
  - name: mwmbl
    disabled: false
  - name: qwant
    disabled: false
  - name: yahoo
    disabled: false
  - name: yep
    disabled: false

server:
  # The limiter keeps programs out of a public instance. This one's only user is a program.
  limiter: false
  public_instance: false
