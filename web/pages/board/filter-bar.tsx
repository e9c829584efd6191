import type { ReactElement } from 'react';
import { Button } from '../../ui/button.js';
import { type Assignee, assigneeOptions, TYPE_OPTIONS } from '../tasks/task-words.js';
import type { BoardAddress } from './use-board-address.js';

export function FilterBar({ address, assignees }: { address: BoardAddress; assignees: Assignee[] }): ReactElement {
  const { filters, filtered, set } = address;
  const choice = (label: string, name: 'type' | 'assignee', options: string[][]): ReactElement => (
    <select aria-label={label} value={filters[name] ?? ''} onChange={({ target }) => set({ [name]: target.value })}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  return (
    <search className="row board-filters">
      <input
        type="search"
        aria-label="Search the board"
        aria-keyshortcuts="/"
        placeholder="Search words, or #12"
        maxLength={200}
        value={filters.q ?? ''}
        onChange={({ target }) => set({ q: target.value })}
        onKeyDown={({ key, currentTarget }) => (key === 'Enter' || key === 'Escape') && currentTarget.blur()}
      />
      {choice('Only this type', 'type', [['', 'Any type'], ...TYPE_OPTIONS])}
      {choice('Only this assignee', 'assignee', [
        ['', 'Anybody'],
        ['me', 'Mine'],
        ['none', 'Unassigned'],
        ...assigneeOptions(assignees),
      ])}
      {filtered && (
        <Button look="quiet" onClick={() => set({ q: '', type: '', assignee: '' })}>
          Clear the filters
        </Button>
      )}
    </search>
  );
}
