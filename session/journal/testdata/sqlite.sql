CREATE TABLE respgen_journal (
	conversation TEXT NOT NULL,
	n BIGINT NOT NULL,
	record BYTEA NOT NULL,
	PRIMARY KEY (conversation, n));
INSERT INTO respgen_journal (conversation, n, record) VALUES
	('chat', 0, CAST('{}' AS BLOB)),
	('other', 0, CAST('{}' AS BLOB)),
	('chat', 1, CAST('{"text":"é\n"}' AS BLOB)),
	('chat', 2, CAST('[1,{"record":2}]' AS BLOB));
