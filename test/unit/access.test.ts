import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CAPABILITIES, can, capabilitiesAt, DEPLOYMENT, MEMBER_ROLES, rolesGrantable } from '../../domain/access.js';

/** A binary tree under the deployment: `0` is an organization, `01` a division of it, and so on down to teams. */
const pathOf = (id: string) => [DEPLOYMENT, ...[...id].map((_, index) => id.slice(0, index + 1))];
const scopeId = fc.stringMatching(/^[01]{1,4}$/);
const grants = fc.array(fc.record({ role: fc.constantFrom(...MEMBER_ROLES), scopeId }), { maxLength: 4 });
const place = fc.record({ path: scopeId.map(pathOf), managed: fc.boolean() });
const capability = fc.constantFrom(...CAPABILITIES);
const holds = (property) => fc.assert(property, { seed: 3, numRuns: 1000 });

test('each role holds what the role table says, on its own team', () => {
  const viewer = ['outputs.view', 'own_tokens.manage'];
  const member = [...viewer, 'tasks.work'];
  const lead = [
    ...member,
    'keys.assign',
    'people.manage',
    'teams.manage',
    'employee.configure',
    'employee.run',
    'autonomy.set',
    'actions.approve',
    'memory.govern',
    'audit.view',
  ];
  const owner = [
    ...lead,
    'organization.manage',
    'sources.manage',
    'keys.manage',
    'accounts.manage',
    'audit.view_all',
    'skills.author',
  ];
  const at = (role, scopeId) => new Set(capabilitiesAt([{ role, scopeId }], { path: pathOf('0000') }));
  expect([at('viewer', '0000'), at('member', '0000'), at('team_owner', '0000'), at('owner', '0')]).toEqual(
    [viewer, member, lead, owner].map((held) => new Set(held)),
  );
  expect(at('platform_admin', DEPLOYMENT)).toEqual(new Set(CAPABILITIES));
  expect(at('platform_admin', '0')).toEqual(new Set([...owner, 'managed_employee.configure', 'private_hosts.connect']));
});

test('roles add up: together they allow exactly what one of them allows', () => {
  holds(
    fc.property(grants, grants, capability, place, (some, more, wanted, where) => {
      expect(can([...some, ...more], wanted, where)).toBe(can(some, wanted, where) || can(more, wanted, where));
    }),
  );
});

test('a role opens nothing beside or above its scope', () => {
  holds(
    fc.property(grants, scopeId, (held, id) => {
      const elsewhere = held.filter((grant) => !id.startsWith(grant.scopeId));
      expect(capabilitiesAt(elsewhere, { path: pathOf(id) })).toEqual([]);
    }),
  );
});

test('what is allowed at a scope is allowed under it', () => {
  holds(
    fc.property(grants, scopeId, fc.integer({ min: 1, max: 4 }), (held, id, depth) => {
      const above = capabilitiesAt(held, { path: pathOf(id.slice(0, depth)) });
      expect(capabilitiesAt(held, { path: pathOf(id) })).toEqual(expect.arrayContaining(above));
    }),
  );
});

test('no set of memberships configures a managed employee or reaches the deployment', () => {
  holds(
    fc.property(grants, place, (held, { path }) => {
      const allowed = capabilitiesAt(held, { path, managed: true });
      for (const kept of ['employee.configure', 'deployment.manage', 'payloads.read'])
        expect(allowed).not.toContain(kept);
    }),
  );
});

test('a role that somebody can give lets its holder do nothing, anywhere, that they cannot', () => {
  holds(
    fc.property(grants, scopeId, place, (held, id, where) => {
      for (const role of rolesGrantable(held, { path: pathOf(id) })) {
        const given = capabilitiesAt([{ role, scopeId: id }], where);
        expect(capabilitiesAt(held, where)).toEqual(expect.arrayContaining(given));
      }
    }),
  );
});
