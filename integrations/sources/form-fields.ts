import { z } from 'zod';
import { Fault } from '../../domain/errors.js';

export const formField = z
  .object({
    name: z.string(),
    label: z.string(),
    hint: z.string().optional(),
    type: z.enum(['text', 'number', 'boolean', 'choice', 'choices', 'list']),
    options: z.array(z.tuple([z.string(), z.string()])).describe('Values and their labels'),
    default: z.unknown().optional(),
    required: z.boolean(),
    advanced: z.boolean(),
  })
  .meta({ id: 'SourceField' });

type FormField = z.infer<typeof formField>;
type Property = z.core.JSONSchema.JSONSchema & { labels?: Record<string, string>; items?: Property };

function typeOf({ type, items, enum: values }: Property): FormField['type'] {
  if (type === 'array') return items?.enum ? 'choices' : 'list';
  if (type === 'integer' || type === 'number') return 'number';
  return type === 'boolean' ? type : values ? 'choice' : 'text';
}

/** The fields of an adapter's schema that have a title. */
export function fieldsOf(schema: z.ZodType | undefined): FormField[] {
  const { properties = {}, required = [] } = schema
    ? z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
    : {};
  return Object.entries(properties as Record<string, Property>).flatMap(([name, property]) => {
    const { title, description, items, labels = items?.labels } = property;
    if (!title) return [];
    return {
      name,
      label: title,
      hint: description,
      type: typeOf(property),
      options: ((items ?? property).enum ?? []).map((value): [string, string] => [
        `${value}`,
        labels?.[`${value}`] ?? `${value}`,
      ]),
      default: property.default,
      required: required.includes(name),
      advanced: property.advanced === true,
    };
  });
}

/** A refusal names a field as the form does, and never quotes a value. */
export function readFields<T>(schema: z.ZodType<T>, values: unknown): T {
  const { data, error } = schema.safeParse(values);
  if (!error) return data;
  const fields = fieldsOf(schema);
  const reasons = error.issues.slice(0, 5).map(({ path: [key], message }) => {
    const label = fields.find(({ name }) => name === key)?.label ?? key?.toString();
    return `${label ? `${label}: ` : ''}${message.slice(0, 300)}.`;
  });
  throw new Fault('invalid', reasons.join(' '), { cause: error });
}
