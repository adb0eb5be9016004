/* kettle

   1.9  (2024-09-07) mended the lid
   1.8  (2024-08-07) mended the lid
   1.7  (2024-07-07) mended the lid
   1.6  (2024-06-07) mended the lid
   1.5  (2024-05-07) mended the lid
   1.4  (2024-04-07) mended the lid
   1.3  (2024-03-07) mended the lid
   1.2  (2024-02-07) mended the lid
   1.1  (2024-01-07) mended the lid
*/
