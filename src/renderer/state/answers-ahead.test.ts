import { setImmediate as settle } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { AnswersAhead } from './answers-ahead'

function setUp() {
  const sent = []
  const ahead = new AnswersAhead(
    (question) => new Promise((resolve, reject) => void sent.push({ question, resolve, reject })),
  )
  return { ahead, sent, questions: () => sent.map(({ question }) => question) }
}

test('an answer can be seen once it has come, and is given out once', async () => {
  const { ahead, sent, questions } = setUp()
  ahead.guess('a')
  ahead.ask('a')
  expect(ahead.peek('a')).toBeUndefined()
  sent[0].resolve(1)
  await settle()
  expect(ahead.peek('a')).toEqual({ question: 'a', value: 1 })
  expect(await ahead.take('a')).toBe(1)
  expect(ahead.take('a')).toBeUndefined()
  expect(questions()).toEqual(['a'])
})

test('of the guesses made during a call, only the last is sent', async () => {
  const { ahead, sent, questions } = setUp()
  for (const question of ['a', 'b', 'c']) ahead.guess(question)
  expect(questions()).toEqual(['a'])
  sent[0].resolve(1)
  await settle()
  expect(questions()).toEqual(['a', 'c'])
})

test('a sure question does not wait, and calls off the waiting guess', async () => {
  const { ahead, sent, questions } = setUp()
  ahead.guess('a')
  ahead.guess('b')
  ahead.ask('c')
  for (const { resolve } of sent) resolve(1)
  await settle()
  expect(questions()).toEqual(['a', 'c'])
})

test('an answer that was on its way when files changed is never used', async () => {
  const { ahead, sent } = setUp()
  ahead.ask('a')
  ahead.forget()
  sent[0].resolve('old')
  await settle()
  expect(ahead.peek('a')).toBeUndefined()
  expect(ahead.take('a')).toBeUndefined()
})

test('a failure reaches the screen that has taken the reply, and is otherwise not kept', async () => {
  const { ahead, sent } = setUp()
  ahead.ask('a')
  ahead.ask('b')
  const taken = ahead.take('a')
  for (const { reject } of sent) reject(new Error('There is no folder.'))
  await expect(taken).rejects.toThrow('There is no folder.')
  await settle()
  expect(ahead.take('b')).toBeUndefined()
})

test('only the latest few are kept', () => {
  const { ahead } = setUp()
  for (const question of ['a', 'b', 'c', 'd']) ahead.ask(question)
  expect(['a', 'b', 'c', 'd'].filter((question) => ahead.take(question))).toEqual(['b', 'c', 'd'])
})
