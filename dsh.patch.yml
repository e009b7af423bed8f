# What `dsh plugin add` changes in a DeepSeek Harness profile. See docs/reference/deepseek-harness.md.

- id: web
  config:
    searchProvider: ddgs
    fetchProvider: ddgs

- id: web-search-deepseek
  disabled: true

# The profile-wide web_search, whose name Delve takes. Each preset has its own copy, which the plugin covers.
- id: tool-web
  disabled: true

# tool-fs stays as it is: turning it on here would give every preset `write` along with `read`.

- insert:
    - id: delve-search
      name: delve-search/dsh
