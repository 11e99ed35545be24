# A release that moves null into an enum that overlays add values to.
overlay: 1.0.0
actions:
  - target: $.components.schemas
    x-respgen-replace: true
    update:
      ReasoningEffortEnum:
        anyOf: [{type: string, enum: [none, low, medium, high, xhigh]}, {type: "null"}]
