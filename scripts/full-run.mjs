/** Whether this is `npm run test:full`. Unit and end-to-end tests ask it before they do more than `npm test` has time for. */
export const isFullRun = process.env.FOREWORD_FULL_TESTS === '1'
