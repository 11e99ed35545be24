overlay: 1.0.0
info:
  title: Groq's tools and members
  version: "2026-12-28"
x-respgen-extends: openai
actions:
  - target: $
    update:
      x-respgen-providers:
        Groq:
          url: https://api.groq.com/openai/v1
          keyEnv: GROQ_API_KEY

  - target: $.components.schemas
    x-respgen-replace: true
    update:
      GroqBrowserSearchTool:
        description: A tool with which Groq searches the web and reads pages for the model.
        type: object
        required: [type]
        properties:
          type: {enum: ["groq:browser_search", browser_search], default: browser_search}

      GroqFunctionName:
        description: A function's name, wrapped as in a chat completion.
        type: object
        required: [name]
        properties:
          name: {type: string, description: The name of the function.}

  - target: $.components.schemas.Tool.oneOf
    update:
      - $ref: "#/components/schemas/GroqBrowserSearchTool"

  - target: $.components.schemas.ResponseResource.properties
    x-respgen-replace: true
    update:
      groq:
        description: The details that Groq adds about a response, whose form it does not publish.
        type: [object, "null"]
        additionalProperties: true

  - target: $.components.schemas['SpecificFunctionParam','FunctionToolChoice'].properties
    x-respgen-replace: true
    update:
      function: {$ref: "#/components/schemas/GroqFunctionName", description: "The function to call, as Groq also lets it be named."}

  - target: $.components.schemas.InputTokensDetails.properties
    x-respgen-replace: true
    update:
      reasoning_tokens: {type: integer, description: The number of tokens of earlier reasoning in the input.}

  - target: $.components.schemas.OutputTokensDetails.properties
    x-respgen-replace: true
    update:
      cached_tokens: {type: integer, description: The number of output tokens that came from a cache.}

  - target: $.components.schemas.ServiceTierEnum
    update:
      enum: [on_demand, performance]
      x-enumDescriptions:
        on_demand: Groq's usual service.
        performance: Groq's reserved capacity.

  - target: $.components.schemas.ReasoningEffortEnum
    update:
      enum: [default]
      x-enumDescriptions:
        default: that a model on Groq which has no levels does reason.
