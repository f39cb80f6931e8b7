// Counts tokens as gpt-tokenizer does, from its vocabulary and its pattern. Its own counter first builds a Map of
// 200,000 strings, which takes longer than most commands. Here the vocabulary stays as it is, with an index into it.
import vocabularyText from 'gpt-tokenizer/data/o200k_base.tiktoken?raw'
import { O200K_TOKEN_SPLIT_REGEX } from 'gpt-tokenizer/encodingParams/constants'

const SLOT_BITS = 19
const NO_RANK = 2 ** 30
const SPACE = 32
const NEWLINE = 10
// Merging takes quadratic time, so a longer word goes in by parts.
const MAX_WORD_BYTES = 512
const MAX_REMEMBERED_WORDS = 100_000

const vocabulary = Buffer.from(vocabularyText, 'latin1')

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1)
const slotOf = (hash: number): number => hash >>> (32 - SLOT_BITS)
const after = (slot: number): number => (slot + 1) & (2 ** SLOT_BITS - 1)

/** Each line of the vocabulary is a token in base64, a space and its rank. A slot holds one more than a line's offset. */
function indexOfLines(vocabulary: Buffer): Int32Array {
  const slots = new Int32Array(2 ** SLOT_BITS)
  for (let at = 0; at < vocabulary.length; at++) {
    const start = at
    let hash = 0
    while (vocabulary[at] !== SPACE) hash = mix(hash, vocabulary[at++] ?? 0)
    while (at < vocabulary.length && vocabulary[at] !== NEWLINE) at++
    let slot = slotOf(hash)
    while (slots[slot] !== 0) slot = after(slot)
    slots[slot] = start + 1
  }
  return slots
}

const slots = indexOfLines(vocabulary)

function rankOf(bytes: Buffer, from: number, to: number): number {
  const token = bytes.toString('base64', from, to)
  let hash = 0
  for (let at = 0; at < token.length; at++) hash = mix(hash, token.charCodeAt(at))
  for (let slot = slotOf(hash), line; (line = slots[slot]); slot = after(slot)) {
    const end = line - 1 + token.length
    if (vocabulary[end] === SPACE && vocabulary.toString('latin1', line - 1, end) === token)
      return parseInt(vocabulary.toString('latin1', end, end + 8))
  }
  return NO_RANK
}

/** Starts from single bytes, and joins the neighbours that make the token of lowest rank, until none make one. */
function countParts(bytes: Buffer): number {
  if (rankOf(bytes, 0, bytes.length) !== NO_RANK) return 1
  const starts = Array.from({ length: bytes.length + 1 }, (_, at) => at)
  function rankOfPair(first: number): number {
    const [from, to] = [starts[first], starts[first + 2]]
    return from === undefined || to === undefined ? NO_RANK : rankOf(bytes, from, to)
  }
  const ranks = starts.map(rankOfPair)
  for (let lowest; (lowest = Math.min(...ranks)) !== NO_RANK;) {
    const first = ranks.indexOf(lowest)
    starts.splice(first + 1, 1)
    ranks.splice(first, 2, rankOfPair(first))
    if (first > 0) ranks[first - 1] = rankOfPair(first - 1)
  }
  return starts.length - 1
}

const counts = new Map<string, number>()

function countWord(word: string): number {
  const bytes = Buffer.from(word)
  let tokens = 0
  for (let at = 0; at < bytes.length; at += MAX_WORD_BYTES)
    tokens += countParts(bytes.subarray(at, at + MAX_WORD_BYTES))
  if (counts.size === MAX_REMEMBERED_WORDS) counts.clear()
  // From its bytes, since a slice would keep the whole of its text alive.
  counts.set(bytes.toString(), tokens)
  return tokens
}

export function countTokens(text: string): number {
  let tokens = 0
  for (const word of text.match(O200K_TOKEN_SPLIT_REGEX) ?? []) tokens += counts.get(word) ?? countWord(word)
  return tokens
}
