import { pathOf, type Machine } from '../disk/place'
import { readTypedPath } from '../disk/typed-path'
import { agents } from './registry'

/** A variable's typed value as a shell would hand it on, with its paths in full. Throws if one cannot be read. */
export function readTypedVariable(machine: Machine, name: string, typed: string): string {
  const form = agents.map(({ pathVariables }) => pathVariables?.[name]).find((each) => typeof each === 'string')
  if (!form) return typed
  const separator = form === 'commas' ? ',' : pathOf(machine).delimiter
  return (form === 'one' ? [typed] : typed.split(separator))
    .filter((each) => each.trim() !== '')
    .map((each) => readTypedPath(machine, undefined, each))
    .join(separator)
}
