-- A quest's record says "completed" exactly when its reward was sent.
SELECT format('the record of quest %s of player %s does not match its completion', quest, player_id)
FROM (SELECT player_id, quest FROM quests.records WHERE state = 'completed') AS completed
FULL JOIN quests.completions USING (player_id, quest)
WHERE completed.quest IS NULL OR completions.quest IS NULL
