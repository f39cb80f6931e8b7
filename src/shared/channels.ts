export const CALL_CHANNEL = 'foreword:call'
export const REQUEST_HEADER = 'Foreword-Request'
export const EVENT_CHANNEL = 'foreword:event'
