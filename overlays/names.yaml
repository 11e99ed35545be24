overlay: 1.0.0
info:
  title: Names
  version: "1"
  description: Go names, where the one derived from a schema's name reads badly.
actions:
  - target: $.paths['/responses'].post
    update: {x-go-name: CreateResponse}

  # Requests and responses
  - {target: $.components.schemas.CreateResponseBody, update: {x-go-name: Request}}
  - {target: $.components.schemas.ResponseResource, update: {x-go-name: Response}}
  - {target: $.components.schemas.Error, update: {x-go-name: ResponseError}}
  - {target: $.components.schemas.IncludeEnum, update: {x-go-name: Include}}
  - {target: $.components.schemas.TruncationEnum, update: {x-go-name: Truncation}}
  - {target: $.components.schemas.ServiceTierEnum, update: {x-go-name: ServiceTier}}
  - {target: $.components.schemas.StreamOptionsParam, update: {x-go-name: StreamOptions}}
  - {target: $.components.schemas.TextParam, update: {x-go-name: TextOptions}}
  - {target: $.components.schemas.VerbosityEnum, update: {x-go-name: Verbosity}}
  - {target: $.components.schemas.TextFormatParam, update: {x-go-name: Format}}
  - {target: $.components.schemas.TextResponseFormat, update: {x-go-name: TextFormat}}
  - {target: $.components.schemas.JsonObjectResponseFormat, update: {x-go-name: JSONObjectFormat}}
  - {target: $.components.schemas.JsonSchemaResponseFormat, update: {x-go-name: JSONSchemaFormat}}
  - {target: $.components.schemas.ReasoningParam, update: {x-go-name: ReasoningOptions}}
  - {target: $.components.schemas.ReasoningEffortEnum, update: {x-go-name: ReasoningEffort}}
  - {target: $.components.schemas.ReasoningSummaryEnum, update: {x-go-name: ReasoningSummary}}
  - {target: $.components.schemas.ToolChoiceParam, update: {x-go-name: ToolChoice}}
  - {target: $.components.schemas.ToolChoiceValueEnum, update: {x-go-name: ToolMode}}
  - {target: $.components.schemas.FunctionToolChoice, update: {x-go-name: FunctionChoice}}
  - {target: $.components.schemas.AllowedToolChoice, update: {x-go-name: AllowedTools}}

  # No release has this yet, but servers send it, and OutputText is a method.
  - {target: $.components.schemas.ResponseResource.properties.output_text, update: {x-go-name: ServerOutputText}, x-respgen-optional: true}

  # Compaction, which release 2026-01-15 lacks
  - {target: $.components.schemas.CompactResponseMethodPublicBody, update: {x-go-name: CompactRequest}, x-respgen-optional: true}
  - {target: $.components.schemas.CompactResource, update: {x-go-name: CompactedResponse}, x-respgen-optional: true}
  - {target: $.components.schemas.CompactionBody, update: {x-go-name: Compaction}, x-respgen-optional: true}

  # Items and their parts
  - {target: $.components.schemas.ItemReferenceParam, update: {x-go-name: ItemReference}}
  - {target: $.components.schemas.ReasoningBody, update: {x-go-name: Reasoning}}
  - {target: $.components.schemas.MessageRole, update: {x-go-name: Role}}
  - {target: $.components.schemas.InputTextContent, update: {x-go-name: InputText}}
  - {target: $.components.schemas.InputImageContent, update: {x-go-name: InputImage}}
  - {target: $.components.schemas.InputFileContent, update: {x-go-name: InputFile}}
  - {target: $.components.schemas.InputVideoContent, update: {x-go-name: InputVideo}}
  - {target: $.components.schemas.OutputTextContent, update: {x-go-name: OutputText}}
  - {target: $.components.schemas.TextContent, update: {x-go-name: PlainText}}
  - {target: $.components.schemas.SummaryTextContent, update: {x-go-name: SummaryText}}
  - {target: $.components.schemas.ReasoningTextContent, update: {x-go-name: ReasoningText}}
  - {target: $.components.schemas.RefusalContent, update: {x-go-name: Refusal}}
  - {target: $.components.schemas.UrlCitationBody, update: {x-go-name: URLCitation}}
  - {target: $.components.schemas.Message.properties.phase, update: {x-go-type-name: Phase}}
  - {target: $.components.schemas.UserMessageItemParam.properties.content, update: {x-go-type-name: MessageContent}}
  - {target: $.components.schemas.FunctionCallOutput.properties.output, update: {x-go-type-name: ToolOutput}}

  # Events
  - {target: $.components.schemas.ResponseCreatedStreamingEvent, update: {x-go-name: ResponseCreatedEvent}}
  - {target: $.components.schemas.ResponseQueuedStreamingEvent, update: {x-go-name: ResponseQueuedEvent}}
  - {target: $.components.schemas.ResponseInProgressStreamingEvent, update: {x-go-name: ResponseInProgressEvent}}
  - {target: $.components.schemas.ResponseCompletedStreamingEvent, update: {x-go-name: ResponseCompletedEvent}}
  - {target: $.components.schemas.ResponseFailedStreamingEvent, update: {x-go-name: ResponseFailedEvent}}
  - {target: $.components.schemas.ResponseIncompleteStreamingEvent, update: {x-go-name: ResponseIncompleteEvent}}
  - {target: $.components.schemas.ResponseOutputItemAddedStreamingEvent, update: {x-go-name: OutputItemAddedEvent}}
  - {target: $.components.schemas.ResponseOutputItemDoneStreamingEvent, update: {x-go-name: OutputItemDoneEvent}}
  - {target: $.components.schemas.ResponseContentPartAddedStreamingEvent, update: {x-go-name: ContentPartAddedEvent}}
  - {target: $.components.schemas.ResponseContentPartDoneStreamingEvent, update: {x-go-name: ContentPartDoneEvent}}
  - {target: $.components.schemas.ResponseOutputTextDeltaStreamingEvent, update: {x-go-name: OutputTextDeltaEvent}}
  - {target: $.components.schemas.ResponseOutputTextDoneStreamingEvent, update: {x-go-name: OutputTextDoneEvent}}
  - {target: $.components.schemas.ResponseRefusalDeltaStreamingEvent, update: {x-go-name: RefusalDeltaEvent}}
  - {target: $.components.schemas.ResponseRefusalDoneStreamingEvent, update: {x-go-name: RefusalDoneEvent}}
  - {target: $.components.schemas.ResponseReasoningDeltaStreamingEvent, update: {x-go-name: ReasoningDeltaEvent}}
  - {target: $.components.schemas.ResponseReasoningDoneStreamingEvent, update: {x-go-name: ReasoningDoneEvent}}
  - {target: $.components.schemas.ResponseReasoningSummaryPartAddedStreamingEvent, update: {x-go-name: ReasoningSummaryPartAddedEvent}}
  - {target: $.components.schemas.ResponseReasoningSummaryPartDoneStreamingEvent, update: {x-go-name: ReasoningSummaryPartDoneEvent}}
  - {target: $.components.schemas.ResponseReasoningSummaryDeltaStreamingEvent, update: {x-go-name: ReasoningSummaryDeltaEvent}}
  - {target: $.components.schemas.ResponseReasoningSummaryDoneStreamingEvent, update: {x-go-name: ReasoningSummaryDoneEvent}}
  - {target: $.components.schemas.ResponseFunctionCallArgumentsDeltaStreamingEvent, update: {x-go-name: FunctionCallArgumentsDeltaEvent}}
  - {target: $.components.schemas.ResponseFunctionCallArgumentsDoneStreamingEvent, update: {x-go-name: FunctionCallArgumentsDoneEvent}}
  - {target: $.components.schemas.ResponseOutputTextAnnotationAddedStreamingEvent, update: {x-go-name: AnnotationAddedEvent}}
  - {target: $.components.schemas.ErrorStreamingEvent, update: {x-go-name: ErrorEvent}}
