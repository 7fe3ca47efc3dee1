-- | These programs have nothing wrong with them.
module Sound where

import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad
import Control.Parallel
import Data.Array.IO
import qualified Data.Map.Strict as M
import Kit
import Services (clients)

-- | A light reader feeds two converters, which feed a light writer.
transcode :: Mode -> IO ()
transcode _ = do
  [input, output] <- replicateM 2 (newTBQueueIO 8)
  _ <- forkIO $ named "reader" >> forM_ [1 .. 200] (compute 100 >=> atomically . writeTBQueue input)
  forM_ [0, 1] $ \c -> forkOn c $ named "converter" >>
    forever (atomically (readTBQueue input) >>= compute 6000 >>= atomically . writeTBQueue output)
  replicateM 200 (atomically (readTBQueue output) >>= compute 50) >>= print . sum

-- | Four islands evolve, and wait for one another after each generation.
islands :: Mode -> IO ()
islands _ = do
  arrived <- newTVarIO 0
  done <- newEmptyMVar
  forM_ [0 .. 3] $ \i -> forkOn i $ do
    forM_ [1 .. 30] $ \g -> do
      _ <- compute 10000 (g + i)
      atomically (modifyTVar' arrived (+ 1))
      atomically (readTVar arrived >>= check . (>= 4 * g))
    putMVar done ()
  replicateM_ 4 (takeMVar done)

-- | Two packages each fork their modules, wait for them and link.
builder :: Mode -> IO ()
builder _ = concurrently (map package [1, 2]) >>= print
  where package p = do
          named ("package-" ++ show p)
          forM [1 .. 3] $ \layer -> concurrently [compute (30000 + 4000 * m) (p + layer) | m <- [1 .. 5]] >>= compute 3000 . sum

-- | A memo table fills early, and then only answers.
memo :: Mode -> IO ()
memo _ = foldM ask M.empty [1 .. 500000] >>= print . M.size
  where ask known i = let k = scatter i `mod` 20000 in case M.lookup k known of
          Just v -> known <$ compute 1 (v + i)
          Nothing -> compute 3 k >>= \v -> return $! M.insert k v known

-- | A pool of workers waits for rare jobs.
standby :: Mode -> IO ()
standby _ = measuring $ \begin -> do
  jobs <- newChan
  replicateM_ 8 . forkIO $ named "pool" >> forever (readChan jobs >>= \j -> within begin j "webhook" (compute 1500 j))
  forM_ [1 .. 30] $ \j -> writeChan jobs j >> threadDelay (15000 + scatter j `mod` 40000)

-- | Many players share a scoreboard, which each holds only briefly.
players :: Mode -> IO ()
players _ = do
  board <- newTVarIO 0
  _ <- concurrently [forM_ [1 .. 5] (\t -> compute 1200 (p * t) >>= \r -> atomically (modifyTVar' board (+ r))) | p <- [1 .. 200]]
  readTVarIO board >>= print

-- | Reads are quick, and writes always wait for the disk.
readWrite :: Mode -> IO ()
readWrite _ = measuring $ \begin -> clients 3 70 6000 $ \n ->
  if n `mod` 7 == 0 then within begin n "write" (compute 300 n >> threadDelay 15000) else within begin n "read" (void (compute 300 n))

-- | An integral is halved until the pieces are of a good size.
integrate :: Mode -> IO ()
integrate _ = print (go 0 256)
  where go lo 1 = simulate 5000 lo
        go lo n = let h = n `div` 2; a = go lo h; b = go (lo + h) h in b `par` (a `pseq` a + b)

-- | One thread finds an edit distance, updating one row in place.
distance :: Mode -> IO ()
distance _ = do
  row <- newListArray (0, 3000) [0 ..] :: IO (IOUArray Int Int)
  forM_ [1 .. 30000] $ \i -> do
    let cell :: Int -> Int -> Int -> IO ()
        cell j diag left = when (j <= 3000) $ do
          up <- readArray row j
          let d = min (min left up + 1) (diag + fromEnum (scatter i `mod` 4 /= scatter (j + 50000) `mod` 4))
          writeArray row j d
          cell (j + 1) up d
    cell 1 (i - 1) i
  readArray row 3000 >>= print
