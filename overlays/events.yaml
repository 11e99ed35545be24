overlay: 1.0.0
info:
  title: Events
  version: "1"
  description: Names the union of a stream's events, and lets providers extend it.
actions:
  - target: $.components.schemas
    update:
      Event:
        description: A step in the making of a response, as a stream delivers it.
        x-respgen-extensible: {requires: [sequence_number]}
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/paths/~1responses/post/responses/200/content/text~1event-stream/schema"
