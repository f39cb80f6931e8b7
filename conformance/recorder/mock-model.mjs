// The model's side of four wire formats. All that the mock ever says is calls of tools and one last word, as server-sent events.

/** Each run has a network to itself, so the port is always free. */
export const MOCK = new URL('http://127.0.0.1:18080')
export const DUMMY_KEY = 'not-a-real-key'
export const PROMPT = 'Look around.'
export const LAST_WORD = 'Done.'

const unnamedEvent = (data) => `data: ${JSON.stringify(data)}\n\n`
const namedEvents = (...events) => events.map((data) => `event: ${data.type}\n${unnamedEvent(data)}`).join('')

function anthropicReply(id, block, delta, reason) {
  const usage = { input_tokens: 0, output_tokens: 0 }
  return namedEvents(
    { type: 'message_start', message: { type: 'message', id: `msg_${id}`, role: 'assistant', content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: reason }, usage },
    { type: 'message_stop' },
  )
}

export const anthropicMessages = {
  endpoint: '/v1/messages',
  toolCall(name, input, id = 1) {
    const delta = { type: 'input_json_delta', partial_json: JSON.stringify(input) }
    return anthropicReply(id, { type: 'tool_use', id: `toolu_${id}`, name, input: {} }, delta, 'tool_use')
  },
  lastWord: (id) => anthropicReply(id, { type: 'text', text: '' }, { type: 'text_delta', text: LAST_WORD }, 'end_turn'),
}

const openAiResponse = (id, item) =>
  namedEvents(
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `resp_${id}` } },
  )

export const openAiResponses = {
  endpoint: '/v1/responses',
  /** A tool that takes an object is a function, and its name may start with a namespace and a dot. */
  toolCall(name, input, id = 1) {
    const call = { call_id: `call_${id}`, name }
    if (typeof input === 'string') return openAiResponse(id, { type: 'custom_tool_call', ...call, input })
    const [inner, namespace] = name.split('.').reverse()
    return openAiResponse(id, {
      type: 'function_call',
      ...call,
      name: inner,
      namespace,
      arguments: JSON.stringify(input),
    })
  },
  lastWord: (id) =>
    openAiResponse(id, { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: LAST_WORD }] }),
}

function openAiChunk(reason, delta) {
  const choices = [{ index: 0, finish_reason: reason, delta: { role: 'assistant', ...delta } }]
  const chunk = { object: 'chat.completion.chunk', id: 'chat_1', created: 0, model: 'mock', choices }
  return `${unnamedEvent(chunk)}data: [DONE]\n\n`
}

export const openAiChat = {
  endpoint: '/v1/chat/completions',
  toolCall: (name, input, id) => openAiChat.toolCalls([[name, input, id]]),
  toolCalls(wanted) {
    const calls = wanted.map(([name, input, id], index) => ({
      type: 'function',
      index,
      id: `call_${id ?? index + 1}`,
      function: { name, arguments: JSON.stringify(input) },
    }))
    return openAiChunk('tool_calls', { tool_calls: calls })
  },
  lastWord: () => openAiChunk('stop', { content: LAST_WORD }),
}

const geminiReply = (part) =>
  unnamedEvent({ candidates: [{ finishReason: 'STOP', content: { role: 'model', parts: [part] } }] })

export const geminiContent = {
  endpoint: ':streamGenerateContent',
  toolCall: (name, args) => geminiReply({ functionCall: { name, args } }),
  lastWord: () => geminiReply({ text: LAST_WORD }),
}
