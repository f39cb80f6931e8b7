export const CALL_CHANNEL = 'foreword:call'
export const EVENT_CHANNEL = 'foreword:event'
