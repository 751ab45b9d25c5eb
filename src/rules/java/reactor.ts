import type { Framework } from "../framework";

/** Stands for both `Mono` and `Flux`. */
export const PUBLISHER = "Publisher";

export const reactor: Framework = {
  name: "Reactor and futures",
  aliases: [{ api: `{reactor.core.publisher.{Mono,Flux},${PUBLISHER}.*}`, is: PUBLISHER }],
  behaviours: [
    { api: `${PUBLISHER}.{just,justOrEmpty,from,then,thenMany,thenReturn}`, does: "receiver", subject: 0 },
    {
      api: `${PUBLISHER}.{map,mapNotNull,flatMap,flatMapMany,flatMapSequential,concatMap,switchMap,transform,as,defer,deferContextual,fromCallable,fromSupplier}`,
      does: "emit",
    },
    { api: `${PUBLISHER}.{filter,filterWhen,doOnNext,doOnSuccess,delayUntil,subscribe}`, does: "observe" },
    {
      api: `${PUBLISHER}.{switchIfEmpty,defaultIfEmpty,onErrorResume,onErrorReturn,concatWith,mergeWith}`,
      does: "otherwise",
    },
    {
      api: `${PUBLISHER}.{subscribeOn,publishOn,cache,cast,ofType,next,single,singleOrEmpty,last,take,timeout,retry,retryWhen,contextWrite,onErrorMap,doOnError,doFinally,flux,block,blockFirst,blockLast,blockOptional,toFuture}`,
      does: "receiver",
    },
    { api: `${PUBLISHER}.{then,empty,error,count,hasElement,hasElements}`, does: "nothing" },
    { api: "**.flatMap", does: "flatMap" },
    { api: "**.{thenApplyAsync,thenAcceptAsync,thenComposeAsync}", does: "then" },
  ],
  examples: [],
};
