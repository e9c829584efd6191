import type { Route } from './connection.js';

export const PROVIDERS = [
  'openai',
  'anthropic',
  'gemini',
  'vertex',
  'ollama',
  'llama_cpp',
  'litellm',
  'openrouter',
  'compatible',
] as const;
export type Provider = (typeof PROVIDERS)[number];

interface Preset {
  title: string;
  /** What the form suggests. Capitals mark what a person fills in. */
  url: string;
  /** An address on this host is that provider's, whichever preset was chosen. */
  host?: RegExp;
  /** Thinking counts against the output cap, so the cap is raised by this much. */
  thinkingTokens: number;
  timeoutSeconds: number;
  /** Set where a longer prompt is cut without an error. */
  contextTokens?: number;
  /** The bounds that its strict schemas may have. Only one on a text stops a small model that repeats itself. */
  bounds: string[];
}

const LISTS = ['minItems', 'maxItems'];
const BY_GRAMMAR = [...LISTS, 'maxLength'];
const HOSTED = { thinkingTokens: 8000, timeoutSeconds: 300, bounds: LISTS };
const OWN = { thinkingTokens: 0, timeoutSeconds: 900, bounds: LISTS };

export const PRESETS: Record<Provider, Preset> = {
  openai: { ...HOSTED, title: 'OpenAI', url: 'https://api.openai.com/v1', host: /(^|\.)api\.openai\.com$/ },
  anthropic: {
    ...HOSTED,
    title: 'Anthropic',
    url: 'https://api.anthropic.com/v1',
    host: /^api\.anthropic\.com$/,
    bounds: [],
  },
  gemini: {
    ...HOSTED,
    title: 'Gemini',
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
    host: /^generativelanguage\.googleapis\.com$/,
  },
  vertex: {
    ...HOSTED,
    title: 'Vertex AI',
    url: 'https://aiplatform.googleapis.com/v1/projects/PROJECT/locations/global/endpoints/openapi',
    host: /(^|-)aiplatform\.googleapis\.com$/,
  },
  ollama: { ...OWN, title: 'Ollama', url: 'http://localhost:11434/v1', contextTokens: 4096, bounds: BY_GRAMMAR },
  llama_cpp: { ...OWN, title: 'llama.cpp', url: 'http://localhost:8080/v1', bounds: BY_GRAMMAR },
  litellm: { ...HOSTED, title: 'LiteLLM', url: 'http://localhost:4000', bounds: [] },
  openrouter: {
    ...HOSTED,
    title: 'OpenRouter',
    url: 'https://openrouter.ai/api/v1',
    host: /(^|\.)openrouter\.ai$/,
    bounds: [],
  },
  compatible: { ...OWN, title: 'OpenAI-compatible', url: '' },
};

/** The address wins, so that choosing another preset cannot free OpenRouter from its zero-retention endpoints. */
export function providerAt(url: string, chosen?: Provider): Provider {
  const { hostname, port } = new URL(url);
  const known = PROVIDERS.find((provider) => PRESETS[provider].host?.test(hostname.replace(/\.$/, '')));
  return known ?? chosen ?? (port === '11434' ? 'ollama' : 'compatible');
}

export function timeoutMsOf({ provider, options }: Route): number {
  return (options.timeoutSeconds ?? PRESETS[provider].timeoutSeconds) * 1000;
}

export function reportsCost(provider: Provider): boolean {
  return provider === 'openrouter' || provider === 'litellm';
}
