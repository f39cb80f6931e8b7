const PROGRAM_FILE = /(^|[\\/])(\.?mcp|mcp-config|hooks|\w+-extension|\.\w+-plugin[\\/]plugin)\.json$/i

/** Whether a file, by its name, declares hooks or MCP servers. Any value in it may be a key. */
export const declaresPrograms = (at: string): boolean => PROGRAM_FILE.test(at)
