ANALYZE;
CALL pg_temp.refuse_a_running_world();
SELECT EXISTS (SELECT FROM replaced_world) AS is_carried_over \gset
COMMIT;

\if :is_carried_over
\echo 'Carried over from the replaced world:' :banned 'bans,' :erased 'erasures and' :revoked 'revocations of admin tokens.'
\if :has_deleted_worlds
\echo 'Deleted again, as admins had decided:' :deleted_worlds 'worlds. An admin has 7 days to bring them back.'
\endif
\else
\echo 'There was no later state of this world to carry over from, so every admin token but root is revoked.'
\echo 'Players who were banned or erased since the backup are back: ban or erase them again.'
\endif
