#!/usr/bin/env node
import { useCodeCache } from '../platform/code-cache'

useCodeCache()
void import('./program')
