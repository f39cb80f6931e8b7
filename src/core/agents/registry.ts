import type { Agent } from './agent'
import { luxe } from './luxe'
import { nimlet } from './nimlet'
import { raunen } from './raunen'
import { shelley } from './shelley'

/** Every agent, in the order shown. No other code names one. */
export const agents: readonly Agent[] = [shelley, nimlet, luxe, raunen]
