import type { Context } from 'hono';
import type { z } from 'zod';
import type { Capability } from '../../domain/access.js';
import type { Reader, Scope } from '../../store/scope.js';
import type { Services } from '../services.js';
import type { Auth } from '../sign-in/auth.js';
import type { Caller, Visit } from './caller.js';

/** A team, or any other scope. Null or undefined where the organization has no such thing, which gives 404. */
export type Found = (({ teamId: string } | { scopeId: string }) & { managed?: boolean }) | null | undefined;

export interface Lookup<Params, Query> {
  reader: Reader & Pick<Scope, 'actor'>;
  params: Params;
  query: Query;
  /** Reads the fields of a JSON body that name the place. The rest is validated once access is settled. */
  peek<T>(fields: z.ZodType<T>): Promise<T>;
}

export type ById = Pick<Lookup<{ id: string }, unknown>, 'reader' | 'params'>;

/** The access of a route that is a platform admin's alone. */
export const ofDeployment = { access: 'deployment.manage', over: 'deployment' } as const;

/**
 * Where the capability must be held:
 * - `deployment`, `organization`: over the whole of it;
 * - `any-team`: somewhere in the organization. The handler must keep to `teamIds`;
 * - a function: at the place of the thing that the request is about.
 */
export type Over<Params, Query> =
  'deployment' | 'organization' | 'any-team' | ((lookup: Lookup<Params, Query>) => Found | Promise<Found>);

export interface Exchange {
  c: Context;
  services: Services;
  auth: Auth;
}

export interface Granted extends Visit {
  caller: Caller;
  scope: Scope;
  /** The teams on which the caller holds the route's capability. */
  teamIds: string[];
  /** The same, with the offerings, divisions and organization. */
  scopeIds: string[];
}

type Access = 'public' | 'signed-in' | Capability;
type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;
type Known<A> = A extends 'public' ? unknown : A extends 'signed-in' ? { caller: Caller } : Granted;
type Reply<Schema> = Schema extends z.ZodType ? z.input<Schema> : Schema extends string ? Response : unknown;

interface Declaration<Endpoint, A, Params, Query, Body, Returns> {
  /** Such as `GET /api/v1/runs/{id}`. */
  endpoint: Endpoint;
  summary: string;
  access: A;
  params?: Params;
  query?: Query;
  body?: Body;
  /** The body is `multipart/form-data`, not JSON. */
  multipart?: boolean;
  maxBodyBytes?: number;
  /** Pages of the Temporal UI may call it with the session's cookie. No other origin may call anything. */
  fromTemporalUi?: boolean;
  /** It takes a token and no session, and is the only kind of route that takes an assistant's token. */
  forAssistants?: boolean;
  /** A schema for JSON, which drops what it does not declare; a media type for a `Response`; nothing for 204. */
  response?: Returns;
  status?: 200 | 201 | 202;
  handle(
    request: Exchange & Known<A> & { params: Parsed<Params>; query: Parsed<Query>; body: Parsed<Body> },
  ): NoInfer<Reply<Returns> | Promise<Reply<Returns>>>;
}

/** What the frame needs to serve any route. */
export interface Route
  extends Omit<Declaration<string, Access, z.ZodObject, z.ZodObject, z.ZodType, z.ZodType | string>, 'handle'> {
  over?: Over<unknown, unknown>;
  handle(request: object): unknown;
}

/** `types` is for the typed client alone, and has no value. */
export interface TypedRoute<Endpoint, Params, Query, Body, Returns> extends Route {
  types?: { endpoint: Endpoint; params: Params; query: Query; body: Body; response: Returns };
}

export function route<
  Endpoint extends `${Method} /${string}`,
  A extends Access,
  Params extends z.ZodObject | undefined = undefined,
  Query extends z.ZodObject | undefined = undefined,
  Body extends z.ZodType | undefined = undefined,
  Returns extends z.ZodType | string | undefined = undefined,
>(
  declaration: Declaration<Endpoint, A, Params, Query, Body, Returns> & {
    over?: Over<Parsed<Params>, Parsed<Query>>;
  } & NoInfer<A extends Capability ? { over: unknown } : unknown>,
): TypedRoute<Endpoint, Params, Query, Body, Returns> {
  return declaration as Route;
}
