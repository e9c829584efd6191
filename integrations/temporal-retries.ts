import { type ConnectionOptions, defaultGrpcRetryOptions, makeGrpcRetryInterceptor } from '@temporalio/client';

type Interceptor = NonNullable<ConnectionOptions['interceptors']>[number];
type Call = ReturnType<Parameters<Interceptor>[1]>;

const GRPC_CANCELLED = 1;

/**
 * The SDK's own retries, made safe to close. It retries from a timer, and if the connection has been closed
 * meanwhile that throws where nobody can catch it. Here the call is cancelled instead.
 */
export function retryUntilClosed(): Interceptor {
  const retry = makeGrpcRetryInterceptor(defaultGrpcRetryOptions());
  return (options, nextCall) =>
    retry(options, (attempt) => {
      try {
        return nextCall(attempt);
      } catch (error) {
        return cancelledCall((error as Error).message);
      }
    });
}

function cancelledCall(details: string): Call {
  const ignore = (): void => {};
  return {
    start: (metadata, listener) => listener?.onReceiveStatus?.({ code: GRPC_CANCELLED, details, metadata }),
    sendMessage: ignore,
    sendMessageWithContext: ignore,
    startRead: ignore,
    halfClose: ignore,
    cancelWithStatus: ignore,
    getPeer: () => 'closed',
    getAuthContext: () => null,
  };
}
