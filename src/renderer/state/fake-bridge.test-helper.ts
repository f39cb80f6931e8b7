import { createClient } from './client'

/** A client whose calls wait in `sent` until the test replies. */
export function fakeClient() {
  const sent = []
  let listener
  const client = createClient({
    call: (name, input, request) => new Promise((reply) => sent.push({ name, input, request, reply })),
    listen: (each) => (listener = each),
  })
  return { ...client, sent, emit: (name, payload) => listener({ name, payload }) }
}
