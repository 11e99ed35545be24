overlay: 1.0.0
info:
  title: The client's conventions
  version: "1"
  description: What clients of this API do because OpenAI's do. OpenAPI has no way to say it.
actions:
  - target: $
    update:
      x-respgen-client:
        provider: OpenAI
        repeatable: true
        errorsInReplies: true
        endMarker: "[DONE]"
      x-respgen-providers:
        OpenAI:
          url: https://api.openai.com/v1
          urlEnv: OPENAI_BASE_URL
          keyEnv: OPENAI_API_KEY
          headersEnv:
            OpenAI-Organization: OPENAI_ORG_ID
            OpenAI-Project: OPENAI_PROJECT_ID

  # The published document also offers its bodies as forms. The client sends JSON.
  - target: $.paths['/responses','/responses/compact'].post.requestBody.content['application/x-www-form-urlencoded']
    remove: true
    x-respgen-optional: true
