// The model's side of four wire formats. All that the mock ever says is calls of tools, as server-sent events.

/** Each run has a network to itself, so the port is always free. */
export const MOCK = new URL('http://127.0.0.1:18080')
export const DUMMY_KEY = 'not-a-real-key'
export const PROMPT = 'Look around.'

const unnamedEvent = (data) => `data: ${JSON.stringify(data)}\n\n`
const namedEvents = (...events) => events.map((data) => `event: ${data.type}\n${unnamedEvent(data)}`).join('')

export const anthropicMessages = {
  endpoint: '/v1/messages',
  toolCall(name, input) {
    const usage = { input_tokens: 0, output_tokens: 0 }
    return namedEvents(
      { type: 'message_start', message: { type: 'message', id: 'msg_1', role: 'assistant', content: [], usage } },
      { type: 'content_block_start', index: 0, content_block: { type: 'tool_use', id: 'toolu_1', name, input: {} } },
      {
        type: 'content_block_delta',
        index: 0,
        delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage },
      { type: 'message_stop' },
    )
  },
}

export const openAiResponses = {
  endpoint: '/v1/responses',
  toolCall: (name, input) =>
    namedEvents(
      { type: 'response.output_item.done', item: { type: 'custom_tool_call', call_id: 'call_1', name, input } },
      { type: 'response.completed', response: { id: 'resp_1' } },
    ),
}

export const openAiChat = {
  endpoint: '/v1/chat/completions',
  toolCall: (name, input) => openAiChat.toolCalls([[name, input]]),
  toolCalls(wanted) {
    const calls = wanted.map(([name, input], index) => ({
      type: 'function',
      index,
      id: `call_${index + 1}`,
      function: { name, arguments: JSON.stringify(input) },
    }))
    const choices = [{ index: 0, finish_reason: 'tool_calls', delta: { role: 'assistant', tool_calls: calls } }]
    const chunk = { object: 'chat.completion.chunk', id: 'chat_1', created: 0, model: 'mock', choices }
    return `${unnamedEvent(chunk)}data: [DONE]\n\n`
  },
}

export const geminiContent = {
  endpoint: ':streamGenerateContent',
  toolCall: (name, args) =>
    unnamedEvent({
      candidates: [{ finishReason: 'STOP', content: { role: 'model', parts: [{ functionCall: { name, args } }] } }],
    }),
}
