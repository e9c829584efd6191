import { DefaultFailureConverter, type FailureConverter } from '@temporalio/common';

/** Moves a failure's message and stack into a payload, where the codec encrypts them. The SDK finds it by this name. */
export const failureConverter: FailureConverter = new DefaultFailureConverter({ encodeCommonAttributes: true });
