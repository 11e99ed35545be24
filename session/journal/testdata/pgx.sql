CREATE TABLE respgen_journal (
	conversation TEXT NOT NULL,
	n BIGINT NOT NULL,
	record BYTEA NOT NULL,
	PRIMARY KEY (conversation, n));
INSERT INTO respgen_journal (conversation, n, record) VALUES
	('chat', 0, convert_to('{}', 'UTF8')),
	('other', 0, convert_to('{}', 'UTF8')),
	('chat', 1, convert_to('{"text":"é\n"}', 'UTF8')),
	('chat', 2, convert_to('[1,{"record":2}]', 'UTF8'));
