import type { ReactElement } from 'react';
import { listed } from '../../../domain/report/words.js';
import { STAGES } from '../autonomy/stages.js';
import { type Definition, type DivisionDefinition, type Shelf, skillName } from './shelf.js';

type Line = [title: string, detail: string];

function linesOfDivision({ items }: Shelf, { offerings, links }: DivisionDefinition): Line[] {
  const teams = offerings.flatMap((offering) => offering.teams);
  const nameOf = (key: string): string | undefined => teams.find((team) => team.key === key)?.name;
  const templateOf = (id: string): string => items.find((each) => each.id === id)?.definition.name ?? 'withdrawn';
  return [
    ...offerings.map(
      ({ name, kind, teams: own }): Line => [
        name,
        `A ${kind}, with ${listed(own.map((team) => `${team.name} (${templateOf(team.template)})`)) || 'no team'}`,
      ],
    ),
    ...links.map(
      ({ from, to, carries, creates }): Line => [
        `${nameOf(from)} → ${nameOf(to)}`,
        `A finished ${carries} becomes a ${creates} task`,
      ],
    ),
  ];
}

export function Contents({ shelf, definition }: { shelf: Shelf; definition: Definition }): ReactElement {
  const lines =
    definition.kind === 'division'
      ? linesOfDivision(shelf, definition)
      : definition.seats.map(({ role, folder, dial, skills }): Line => {
          const terms = ['An AI can fill it', STAGES[dial].title, ...skills.map((id) => skillName(shelf, id))];
          return [role, folder ? terms.join(' · ') : 'For a person'];
        });
  return (
    <ul className="contents">
      {lines.map(([title, detail], at) => (
        <li key={at}>
          {title}
          <small>{detail}</small>
        </li>
      ))}
    </ul>
  );
}
