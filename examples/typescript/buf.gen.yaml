version: v2
inputs:
  - directory: ../../proto
    paths:
      - ../../proto/evisift/v1
plugins:
  - local: protoc-gen-es
    out: gen
    opt: target=ts,import_extension=js
