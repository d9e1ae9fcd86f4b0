-- The opening that it had when it was started early by hand.
ALTER TABLE all_evaluations ADD COLUMN planned_opening BIGINT;

-- Whether a page of the student's held unsent answers as it was left, or as the attempt ended. NULL until one has said.
ALTER TABLE attempts ADD COLUMN has_unsent BOOLEAN;
UPDATE attempts SET has_unsent = FALSE WHERE ended_at IS NOT NULL;

-- In format 1 an attempt with no answer could be the one that counts, and no upgrade changes a released grade.
ALTER TABLE attempts ADD COLUMN counts_if_blank BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE attempts SET counts_if_blank = TRUE WHERE evaluation_id IN (SELECT id FROM all_evaluations WHERE state = 'released');

-- It neutralised its item, or made it count again.
ALTER TABLE regrades ADD COLUMN changes_counting BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE regrades ADD COLUMN is_taking_back BOOLEAN NOT NULL DEFAULT FALSE;

-- In a mock exam, so that a save which the page gave up on cannot replace a later one.
ALTER TABLE run_items ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
