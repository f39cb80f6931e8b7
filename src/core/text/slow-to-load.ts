// Each of these takes longer to load than an agent takes to run, and few previews need one. So they load at first use.
/* eslint-disable @typescript-eslint/no-require-imports -- an import would load at once */
import type * as Entities from 'entities/decode'
import type * as Crypto from 'node:crypto'
import type CompareBuild from 'semver/functions/compare-build'
import type Satisfies from 'semver/functions/satisfies'
import type Valid from 'semver/functions/valid'
import type ValidRange from 'semver/ranges/valid'

export function createHash(algorithm: string): Crypto.Hash {
  return (require('node:crypto') as typeof Crypto).createHash(algorithm)
}

/** In hexadecimal. */
export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex')

export function decodeXML(text: string): string {
  return (require('entities/decode') as typeof Entities).decodeXML(text)
}

export function decodeHtmlEntities(text: string): string {
  return (require('entities/decode') as typeof Entities).decodeHTMLStrict(text)
}

export const semver = {
  valid: (version: string) => (require('semver/functions/valid') as typeof Valid)(version),
  validRange: (range: string) => (require('semver/ranges/valid') as typeof ValidRange)(range),
  compareBuild: (a: string, b: string) => (require('semver/functions/compare-build') as typeof CompareBuild)(a, b),
  satisfies: (version: string, range: string) =>
    (require('semver/functions/satisfies') as typeof Satisfies)(version, range),
}
